export { default } from '@nexjob/vitest-config';
