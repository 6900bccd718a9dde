export { type Certificate, makeCertificate } from './certificate.js';
export { install } from './install.js';
export { freePort } from './ports.js';
export { type Direction, startProxy, type TcpProxy } from './proxy.js';
export { type Address, type LocalServer, type Server, ServerUnavailableError } from './server.js';
export { kafka, kcat, startKafkaMock } from './servers/kafka.js';
export { type LocalReplicaSet, type MongoOptions, mongodb, startMongod, startMongodb } from './servers/mongodb.js';
export { pgBouncer, startPgBouncer } from './servers/pgbouncer.js';
export { type PostgresOptions, postgres, startPostgres } from './servers/postgres.js';
export { type PostgresPair, startPostgresPair, startStalePostgres } from './servers/postgres-pair.js';
export { rabbitMq, startRabbitMq } from './servers/rabbitmq.js';
export { type RedisOptions, redis, startRedis, startStaleRedis } from './servers/redis.js';
export { type LocalRedisCluster, type RedisCluster, redisCluster, startRedisCluster } from './servers/redis-cluster.js';
export {
  type LocalRedisSentinel,
  type RedisSentinel,
  redisSentinel,
  startRedisSentinel,
} from './servers/redis-sentinel.js';
export { sqlServer } from './servers/sqlserver.js';
export { sqs, startMoto } from './servers/sqs.js';
export { startValkey, valkey } from './servers/valkey.js';
export { startKafkaProxy } from './stand-ins/kafka-proxy.js';
export { type PubSubStandIn, pubSub, startPubSubStandIn } from './stand-ins/pubsub.js';
export { startRabbitMqProxy } from './stand-ins/rabbitmq-proxy.js';
export { type ServiceBusStandIn, serviceBus, startServiceBusStandIn } from './stand-ins/service-bus.js';
