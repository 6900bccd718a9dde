import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A tenant of the service. */
@Entity()
export class Customer {
  @PrimaryGeneratedColumn('uuid')
  id!: string;

  @Column()
  email!: string;

  @Column()
  webhookUrl!: string;
}
