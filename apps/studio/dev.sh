# shellcheck shell=bash
# The studio's part of ./dev, which sources this file from the top of the checkout, after bindings/js/dev.sh.

# Prints the path of the program: the one in the folder that STANCE_PREBUILT names, or else the one that is built.
studio_program() {
  if [[ -n ${STANCE_PREBUILT:-} && -f $STANCE_PREBUILT/stance ]]; then
    realpath "$STANCE_PREBUILT/stance"
  else
    echo "$PWD/build/release/bin/stance"
  fi
}

# Fills build/studio. An engine.wasm or a stance in the folder that STANCE_PREBUILT names is used in place of a build.
studio_build() {
  local wasm=${STANCE_PREBUILT:-}/engine.wasm
  if [[ -z ${STANCE_PREBUILT:-} || ! -f $wasm ]]; then
    wasm=build/wasm/bin/engine.wasm
    # shellcheck disable=SC2154 # bindings/js/dev.sh lists the packages.
    install_missing "${js_wasm_packages[@]}"
    if command -v ccache >/dev/null; then
      export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
    fi
    cmake --preset wasm --log-level=WARNING >/dev/null
    cmake --build build/wasm --target stance_studio_wasm --parallel "${jobs:-1}" >&2
  fi
  [[ -n ${STANCE_PREBUILT:-} && -f $STANCE_PREBUILT/stance ]] || build release --target bin/stance
  js_install_tools apps/studio
  node apps/studio/build.js build/studio "$wasm" "$(studio_program)" >&2
}

# Runs the page's tests in both browsers, or in the one that STANCE_BROWSER names.
studio_test() {
  studio_build
  command -v chromium >/dev/null || install_missing chromium
  command -v firefox-esr >/dev/null || command -v firefox >/dev/null || install_missing firefox-esr
  js_install_tools tests/browser
  local browser status=0
  for browser in ${STANCE_BROWSER:-chromium firefox}; do
    STANCE=$(studio_program) STANCE_STUDIO=$PWD/build/studio STANCE_BROWSER=$browser \
      node --test --test-concurrency=1 tests/studio/*.test.js || status=1
  done
  return "$status"
}

studio_lint() {
  js_install_tools apps/studio
  local status=0
  apps/studio/node_modules/.bin/tsc --project apps/studio || status=1
  (cd apps/studio && node_modules/.bin/eslint .) || status=1
  return "$status"
}
