# shellcheck shell=bash
# The JavaScript package's part of ./dev, which sources this file from the top of the checkout.

js_wasm_packages=(
  clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 libc++abi-22-dev-wasm32 libclang-rt-22-dev-wasm32
  binaryen cmake ninja-build
)

js_install_tools() {
  command -v npm >/dev/null || install_missing nodejs npm # Debian's npm conflicts with others' Node.js
  local folder
  for folder in "$@"; do
    if [[ ! $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]]; then
      (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund >&2)
    fi
  done
}

js_compile_typescript() {
  js_install_tools bindings/js
  bindings/js/node_modules/.bin/tsc --project bindings/js >&2
}

# Fills bindings/js/dist. A stance.wasm in the folder that STANCE_PREBUILT names is used in place of a build.
js_build() {
  local wasm=${STANCE_PREBUILT:-}/stance.wasm
  if [[ -z ${STANCE_PREBUILT:-} || ! -f $wasm ]]; then
    wasm=build/wasm/bin/stance.wasm
    install_missing "${js_wasm_packages[@]}"
    if command -v ccache >/dev/null; then
      export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
    fi
    cmake --preset wasm --log-level=WARNING >/dev/null
    cmake --build --preset wasm --parallel "${jobs:-1}" >&2
  fi
  js_compile_typescript
  install -m 644 "$wasm" bindings/js/dist/stance.wasm
}

js_package() {
  rm -rf bindings/js/dist build/js/package build/packages/stance-[0-9]*.tgz
  js_build
  mkdir -p build/js/package/dist build/packages
  cp bindings/js/{README.md,package.json} LICENSE build/js/package
  cp bindings/js/dist/*.{d.ts,wasm} build/js/package/dist
  # Every player downloads the scripts, so they are joined and shortened. Their names stay, for stack traces.
  bindings/js/node_modules/.bin/esbuild bindings/js/dist/{index,node}.js --bundle --splitting --format=esm \
    --external:'node:*' --minify-whitespace --minify-syntax --log-level=warning --outdir=build/js/package/dist >&2
  (cd build/js/package && npm pkg delete devDependencies && npm pack --silent --pack-destination ../../packages) >&2
}

js_runner() {
  js_build
  printf '%s\n' "$(command -v node)" "$PWD/bindings/js/examples/runner.js"
}

js_bench() {
  js_build
  printf '%s\n' "$(command -v node)" "$PWD/bindings/js/bench/walkers.js"
}

# The tests compare with the native program. test/package.test.js installs the package, and runs the manual's examples
# and the release program.
js_test() {
  local program=${STANCE_PREBUILT:-$PWD/build/release/bin}/stance
  [[ -n ${STANCE_PREBUILT:-} ]] || build release --target bin/stance
  command -v chromium >/dev/null || install_missing chromium
  js_install_tools tests/browser
  js_package
  STANCE=$program node --test bindings/js/test/*.test.js
}

js_lint() {
  js_compile_typescript || return # The examples are checked against the types that this writes.
  local status=0
  bindings/js/node_modules/.bin/tsc --project bindings/js/tsconfig.scripts.json || status=1
  (cd bindings/js && node_modules/.bin/eslint .) || status=1
  return "$status"
}
