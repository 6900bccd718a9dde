import { BadRequestException, type PipeTransform } from '@nestjs/common';
import { z } from 'zod';

/** Answers 400 to a body that fails its schema. */
export const matching = (schema: z.ZodType): PipeTransform => ({
  transform(body) {
    const { success, data, error } = schema.safeParse(body);
    if (!success) throw new BadRequestException(z.prettifyError(error));
    return data;
  },
});
