export type { RabbitMqConnectionOptions } from './connection.js';
export { type RabbitMqMessage, type RabbitMqProducerOptions, rabbitMqProducer } from './producer.js';
export { type RabbitMqTriggerOptions, rabbitMqTrigger } from './trigger.js';
