#!/usr/bin/env bash
# A lint-fix bot for any CI service. Every input is an environment variable; docs/ci.md lists them.
set -euo pipefail

mode=${ASTEDIT_MODE:-check}
remote=${ASTEDIT_REMOTE:-origin}
branch=${ASTEDIT_BRANCH:-}
attempts=3

fail() {
  printf 'error: %s\nhint: %s\n' "$1" "$2" >&2
  exit 2
}

options=(--repeat)
while IFS= read -r line; do
  line=${line%$'\r'}
  [ -z "$line" ] || options+=("$line")
done <<<"${ASTEDIT_ARGS:-}"
[ -z "${ASTEDIT_SINCE:-}" ] || options=("--since=$ASTEDIT_SINCE" "${options[@]}")
[ "${ASTEDIT_CHANGED_LINES:-false}" != true ] || options=(--changed-lines "${options[@]}")

check() {
  if [ -n "${ASTEDIT_REPORT:-}" ]; then
    git astedit check "--format=${ASTEDIT_FORMAT:-text}" "${options[@]}" >"$ASTEDIT_REPORT"
  else
    git astedit check "--format=${ASTEDIT_FORMAT:-text}" "${options[@]}"
  fi
}

suggest() {
  command -v reviewdog >/dev/null || fail "reviewdog is not on the PATH" "install it in an earlier step"
  local report status=0
  report=$(git astedit check --format=rdjson "${options[@]}") || status=$?
  [ "$status" -le 1 ] || return "$status"
  reviewdog -f=rdjson -name=astedit -filter-mode=nofilter "-reporter=${ASTEDIT_REPORTER:-github-pr-review}" <<<"$report"
  return "$status"
}

tip() {
  git fetch --quiet --no-tags -- "$remote" "refs/heads/$branch"
  git rev-parse FETCH_HEAD
}

push() {
  git check-ref-format "refs/heads/$branch" || fail "there is no branch to push to" "set ASTEDIT_BRANCH"
  git diff --quiet HEAD -- || fail "the checkout has uncommitted changes" "run the bot before steps that edit files"
  git config user.name >/dev/null || export GIT_AUTHOR_NAME="git astedit" GIT_COMMITTER_NAME="git astedit"
  git config user.email >/dev/null ||
    export GIT_AUTHOR_EMAIL=astedit@bot.invalid GIT_COMMITTER_EMAIL=astedit@bot.invalid
  local bot start latest
  bot=$(git var GIT_COMMITTER_IDENT | sed 's/.*<\(.*\)>.*/\1/')
  latest=$(set -e; tip)

  for _ in $(seq "$attempts"); do
    start=$latest
    git checkout --quiet --detach "$start"
    if [ "$(git log -1 --format=%ce)" = "$bot" ] &&
      [ -n "$(git log -1 --format='%(trailers:key=Astedit-Version)')" ]; then
      echo "The last commit is the bot's own; nothing to do."
      return
    fi
    git astedit fix --commit "--message=${ASTEDIT_MESSAGE:-}" "${options[@]}"
    if [ "$(git rev-parse HEAD)" = "$start" ]; then
      echo "Nothing to fix."
      return
    fi
    if git push --quiet -- "$remote" "HEAD:refs/heads/$branch"; then
      echo "Pushed $(git rev-parse --short HEAD)."
      return
    fi
    latest=$(set -e; tip)
    [ "$latest" != "$start" ] || fail "the push was refused" "let the job write to the branch"
    echo "The branch moved; previewing again."
  done
  fail "the branch moved during each of $attempts attempts" "run the job again"
}

case $mode in
  check) check ;;
  suggest) suggest ;;
  push)
    push
    # What could not be fixed fails the job, and a push by the job's own token starts no other that would.
    check
    ;;
  *) fail "unknown mode" "set ASTEDIT_MODE to check, suggest or push" ;;
esac
