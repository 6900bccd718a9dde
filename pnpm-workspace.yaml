packages:
  - packages/*
  - apps/*
  - tooling/*
  # The benchmark has its own install, which keeps the peers it measures out of this one.
  - "!tooling/bench"

catalog:
  "@types/node": ^20.19.0
  esbuild: ^0.28.2
  typescript: ~6.0.3
  valibot: ^1.6.0
  vitest: ~4.1.12

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

ignoredBuiltDependencies:
  - "@parcel/watcher"
  - msgpackr-extract
  - protobufjs
  - unrs-resolver

updateNotifier: false
