#!/usr/bin/env bash
# Usage: make-corpus.sh DIR
# Builds the benchmark's corpus, and adds packages that have more optional chains, `await`, casts and JSX.
set -euo pipefail
bash "$(dirname "$0")/../bench/make-corpus.sh" "$1"
cd "$1"
rm -rf .git
downloads=$(mktemp -d)
trap 'rm -rf "$downloads"' EXIT

for package in svelte@5.1.0:src npm@10.8.2:lib @tanstack/query-core@5.59.0:src @trpc/server@10.45.2:src \
  tldraw@2.4.6:src @tldraw/editor@2.4.6:src; do
  archive=$(cd "$downloads" && npm pack -s "${package%:*}")
  mkdir "${archive%.tgz}"
  tar xzf "$downloads/$archive" -C "${archive%.tgz}" --strip-components=1 "package/${package#*:}"
done
