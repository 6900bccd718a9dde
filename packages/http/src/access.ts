import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { ConfigurationError } from '@nexjob/core';
import type { FastifyRequest } from 'fastify';
import { Refusal } from './refusal.js';

/** What a request may do, as on the dashboard. `true` is full access, and anything not listed here is none. */
export type Access =
  | boolean
  | 'read-only'
  | {
      readonly access: boolean | 'read-only';
      /** With no access: answers 401 with this `WWW-Authenticate` header, instead of 403. */
      readonly challenge?: string | undefined;
    };

/** Decides what a request may do, before its body is read. If it throws, the request is refused. */
export type Authorize<TRequest = FastifyRequest> = (
  request: TRequest,
) => Access | undefined | Promise<Access | undefined>;

const digest = (token: string) => hash('sha256', token, 'buffer');

/** An `authorize` that admits `Authorization: Bearer <token>`, for any of these tokens. Use it over HTTPS. */
export function bearerAuth(tokens: string | readonly string[]): Authorize<{ readonly headers: IncomingHttpHeaders }> {
  const known = [tokens].flat().map((token) => {
    if (typeof token === 'string' && /^\s*[!-~]+\s*$/.test(token)) return digest(token.trim());
    throw new ConfigurationError('bearerAuth: a token must be ASCII text without spaces, and must not be empty');
  });
  return ({ headers }) => {
    const given = digest(headers.authorization?.match(/^Bearer +(\S+)$/i)?.[1] ?? '');
    return known.some((each) => timingSafeEqual(each, given)) || { access: false, challenge: 'Bearer realm="NexJob"' };
  };
}

/** The answer in its long form. One that throws is a refusal. */
async function ask(
  authorize: Authorize,
  request: FastifyRequest,
): Promise<{ access?: unknown; challenge?: string | undefined }> {
  try {
    const answer = await authorize(request);
    return answer && typeof answer === 'object' ? answer : { access: answer };
  } catch {
    return { access: false };
  }
}

/** Asks `authorize`, and throws unless it clearly allows this request. */
export async function admit(authorize: Authorize, request: FastifyRequest): Promise<void> {
  const { access, challenge } = await ask(authorize, request);
  const writes = request.method === 'POST';
  if (access !== true && access !== 'read-only') {
    if (challenge) throw new Refusal(401, 'Credentials are missing or wrong', { 'www-authenticate': challenge });
    throw new Refusal(403, 'You are not allowed to use this API');
  }
  if (writes && access !== true) throw new Refusal(403, 'You are allowed only to read');
  // A browser sends another site's request, with its user's cookies, without asking first unless it is JSON.
  if (writes && request.headers.origin && !/^application\/json/i.test(request.headers['content-type'] ?? '')) {
    throw new Refusal(415, 'A request from a browser must have the Content-Type application/json');
  }
}
