/** Stands in for the XML library of openapi-sampler, which is large and which the dashboard never asks for. */
export class XMLBuilder {}
