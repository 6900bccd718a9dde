import {
  type ConfigurableModuleAsyncOptions,
  ConfigurableModuleBuilder,
  type DynamicModule,
  Module,
} from '@nestjs/common';
import { NexJobInstanceModule } from './instance.js';
import { NexJobLifecycleModule } from './lifecycle.js';
import { type NexJobModuleOptions, type NexJobTestOptions, ROOT_OPTIONS, TEST_OPTIONS } from './options.js';
import { NexJobService, TestNexJobService } from './service.js';

const { ConfigurableModuleClass: RootOptions } = new ConfigurableModuleBuilder<NexJobModuleOptions>({
  optionsInjectionToken: ROOT_OPTIONS,
}).build();

/** Gives an application a NexJob instance, whose jobs and schedules are the providers that have `@Job` and `@Recurring`. */
@Module({ imports: [NexJobInstanceModule, NexJobLifecycleModule] })
// biome-ignore lint/complexity/noStaticOnlyClass: Nest's modules are classes.
export class NexJobModule {
  /** Import it once, in the root module. `NexJobService` can then be injected anywhere. */
  static forRoot(options: NexJobModuleOptions): DynamicModule {
    return NexJobModule.forRootAsync({ useFactory: () => options });
  }

  /** The same, with options that other providers make: `useFactory` and `inject`, `useClass` or `useExisting`. */
  static forRootAsync(options: ConfigurableModuleAsyncOptions<NexJobModuleOptions>): DynamicModule {
    return { ...RootOptions.registerAsync(options), module: NexJobModule, global: true, exports: [ROOT_OPTIONS] };
  }

  /** Makes the instance the test kit, in place of `forRoot` or beside a module that imports it. */
  static forTest(options: NexJobTestOptions = {}): DynamicModule {
    return {
      module: NexJobModule,
      global: true,
      providers: [
        { provide: TEST_OPTIONS, useValue: options },
        { provide: TestNexJobService, useExisting: NexJobService },
      ],
      exports: [TEST_OPTIONS, TestNexJobService],
    };
  }
}
