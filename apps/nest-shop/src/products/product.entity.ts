import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity()
export class Product {
  @PrimaryColumn('uuid')
  customerId!: string;

  @PrimaryColumn()
  sku!: string;

  @Column()
  name!: string;

  /** What a search looks at. `IndexJob` keeps it up to date. */
  @Column('tsvector', { default: '', select: false })
  words!: string;
}
