name: SQL Server

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  suite:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # The two ways to read row versions, on the usual collation and on one that is unlike it, and then the defaults.
        include:
          - { setting: READ_COMMITTED_SNAPSHOT ON, collation: SQL_Latin1_General_CP1_CI_AS }
          - { setting: ALLOW_SNAPSHOT_ISOLATION ON, collation: Latin1_General_100_CS_AS_SC_UTF8 }
          - setting: ALLOW_SNAPSHOT_ISOLATION OFF
            collation: SQL_Latin1_General_CP1_CI_AS
            # Without row versions, a read by key waits for the open transaction that wrote the row. These tests do that.
            tests: ^(?!.*(neither sees nor waits|finishes one job of a claim|only callers with the same key wait))
    env:
      NEXJOB_TEST_SQLSERVER_URL: Server=127.0.0.1,1433;Database=nexjob;User Id=sa;Password=NexJob-test-1;TrustServerCertificate=true
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "24"
      - uses: mamba-org/setup-micromamba@v2
      - run: docker compose up --wait sqlserver
      - name: Create the database
        run: >-
          docker compose exec -T sqlserver /opt/mssql-tools18/bin/sqlcmd -b -C -U sa -P NexJob-test-1 -Q
          "CREATE DATABASE nexjob COLLATE ${{ matrix.collation }}; ALTER DATABASE nexjob SET ${{ matrix.setting }}"
      - run: npm run build
      - run: npx vitest run -t '${{ matrix.tests || '.' }}'
        working-directory: packages/sqlserver
