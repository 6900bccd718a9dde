import { Injectable, Logger } from '@nestjs/common';

/** Put your mail service here. This one only logs. */
@Injectable()
export class Mailer {
  private readonly logger = new Logger(Mailer.name);

  async send(to: string, subject: string): Promise<void> {
    this.logger.log(`To ${to}: ${subject}`);
  }
}
