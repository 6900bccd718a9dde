packages:
  - packages/*
  - apps/*
  - tooling/*
  # The benchmark has its own install, which keeps the peers it measures out of this one.
  - "!tooling/bench"

# Only for development dependencies. From git, pnpm 12 reads a package's other dependencies without the catalog.
catalog:
  "@types/node": ^20.19.0
  esbuild: ^0.28.2
  typescript: ~6.0.3
  vitest: ~4.1.12

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

ignoredBuiltDependencies:
  - "@parcel/watcher"
  - msgpackr-extract
  - protobufjs
  - unrs-resolver

# To install a package from git, a newer pnpm builds it itself, and does not first download the pinned one.
pmOnFail: warn

updateNotifier: false
