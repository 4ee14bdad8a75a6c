#!/usr/bin/env bash
# Packs Icebox, installs the tarball outside the checkout, and uses it as a new user would.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
server=
finish() {
  if [[ -n $server ]]; then
    kill "$server" && wait "$server" || true
    cat "$scratch/serve.log"
  fi
  rm -rf "$scratch"
}
trap finish EXIT

fail() {
  echo "Package check failed: $1" >&2
  exit 1
}

npm pack --loglevel=error --pack-destination "$scratch"
# npm leaves links out of a tarball, and every route that loads such a package then fails.
if [[ -d .next/node_modules && -n $(find .next/node_modules -type l) ]]; then
  fail "add these to transpilePackages in next.config.js: $(find .next/node_modules -type l)"
fi

checkout=$(pwd -P)
cd "$scratch"
du -h ./*.tgz
npm install --global --prefix "$scratch" --no-audit --no-fund --loglevel=error ./*.tgz

package=lib/node_modules/icebox-tracker
[[ -f $package/LICENSE ]] || fail "it has no licence"
notices=$package/THIRD-PARTY-NOTICES.txt
[[ -f $notices ]] || fail "it has no third-party notices"
# Copyright holders, since a package's name could be listed without its text.
while IFS=: read -r name holder; do
  grep -q "Copyright.*$holder" $notices || fail "it lacks the notice of $name"
done <<'END'
next-auth:Balázs Orbán
Inter:The Inter Project Authors
JetBrains Mono:The JetBrains Mono Project Authors
Tailwind:Tailwind Labs
the icons, which only the package lucide has:Lucide
pgpass, which is in its README:Hannes Hörl
ua-parser-js, which is inside Next:Faisal Salman
END
! tar -tzf ./*.tgz | grep -E '\.(test|spec)\.|/(cases|fixtures|testing)/' || fail "it holds tests"
! grep -rlE --exclude-dir=node_modules "[\"']$checkout[/\"']" $package || fail "it names the folder that it was built in"

unset DATABASE_URL "${!ICEBOX_@}"
PORT=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
export PORT
icebox=bin/icebox
url=http://localhost:$PORT
get() { curl --silent --show-error --fail --noproxy '*' --max-time 60 "$@"; }

$icebox serve >serve.log 2>&1 &
server=$!
get --retry 60 --retry-delay 1 --retry-connrefused "$url/api/v1/health" >/dev/null 2>&1 || fail "the server did not start"

$icebox user add ada --role admin
auth="Authorization: Bearer $($icebox token create ada)"

# The demangler is WebAssembly that the command line and the server each have to find in node_modules.
dump="Stack dump:
0.	Program arguments: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 kernel.ll
1.	Running pass 'Greedy Register Allocator' on function '@_Z6kernelPf'"
[[ $($icebox analyze <<<"$dump") == *'kernel(float*)'* ]] || fail "icebox analyze did not demangle"
issue=$(node -p 'JSON.stringify({ title: "Packed and working", body: process.argv[1] })' "$dump")
get -o /dev/null -H "$auth" -H 'Content-Type: application/json' -d "$issue" "$url/api/v1/issues"
[[ $(get -H "$auth" "$url/issues/1") == *'kernel(float*)'* ]] || fail "the issue page did not demangle"

page=$(get -H "$auth" "$url/issues?q=gfx942")
[[ $page == *'Packed and working'* ]] || fail "the list does not show the issue"
assets=$(grep -oE '/_next/static/[^"\\]+' <<<"$page" | sort -u)
for asset in $assets; do get -o /dev/null "$url$asset"; done

kill "$server"
wait "$server" || fail "the server did not stop cleanly"
server=
echo "The package works."
