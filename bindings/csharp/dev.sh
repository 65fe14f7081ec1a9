# shellcheck shell=bash
# The C# binding's part of ./dev, which sources this file and runs it from the top of the checkout.
# Each function is a subshell, so that its PATH, its variables and its traps end with it.

csharp_windows_packages=(cmake g++-mingw-w64-x86-64-posix ninja-build)

csharp_version() { sed -n 's/^ *VERSION \([0-9.]*\)$/\1/p' CMakeLists.txt; }

csharp_fail() {
  note "$*"
  exit 1
}

# Puts a .NET SDK on PATH, and keeps it from using the network or leaving servers behind.
csharp_use_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_LTTNG=0
  export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
  export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
  export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  if command -v dotnet >/dev/null; then return; fi
  export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet
  if [[ ! -x $DOTNET_ROOT/dotnet ]]; then
    command -v micromamba >/dev/null || csharp_fail "C# needs the .NET 8 SDK, or micromamba to install it, on PATH"
    rm -rf build/dotnet
    micromamba create -y -p "$PWD/build/dotnet" -c conda-forge --override-channels --quiet dotnet-sdk=8 >&2
  fi
  PATH=$DOTNET_ROOT:$PATH
}

# Puts Mono on PATH. A netstandard2.1 assembly also needs Mono's netstandard.dll, which Debian has only in mono-devel.
# That package needs hundreds of others, so the one file is taken out of it.
csharp_use_mono() {
  command -v mono >/dev/null || install_missing mono-runtime
  local facade=lib/mono/4.5/Facades/netstandard.dll folder=$PWD/build/csharp/mono
  if [[ -f $(dirname "$(readlink -f "$(command -v mono)")")/../$facade ]]; then return; fi
  if [[ ! -f $folder/netstandard.dll ]]; then
    mkdir -p "$folder"
    (cd "$folder" && apt-get download -qq mono-devel >&2)
    dpkg-deb --fsys-tarfile "$folder"/mono-devel_*.deb | tar -x -C "$folder" --strip-components=6 "./usr/$facade"
    rm "$folder"/mono-devel_*.deb
  fi
  export MONO_PATH=$folder
}

# csharp_stage FILE copies a native library to where the projects look for it.
csharp_stage() {
  mkdir -p build/csharp/native
  cmp -s "$1" "build/csharp/native/${1##*/}" || cp "$1" build/csharp/native/
}

csharp_linux_library() {
  if [[ -n ${STANCE_PREBUILT:-} ]]; then
    csharp_stage "$STANCE_PREBUILT/libstance.so"
  else
    build release --target stance_c_portable_shared || exit
    csharp_stage build/release/portable/libstance.so
  fi
}

# With STANCE_PREBUILT, this takes that folder's stance.dll or else the last one built, and builds only if it has none.
csharp_windows_library() {
  local library=build/windows-package/bin/stance.dll
  if [[ -n ${STANCE_PREBUILT:-} && -f $STANCE_PREBUILT/stance.dll ]]; then
    library=$STANCE_PREBUILT/stance.dll
  elif [[ -z ${STANCE_PREBUILT:-} || ! -f $library ]]; then
    install_missing "${csharp_windows_packages[@]}"
    use_ccache
    cmake -S . -B build/windows-package -G Ninja --log-level=WARNING --toolchain "$PWD/cmake/mingw.cmake" \
      -DCMAKE_BUILD_TYPE=Release -DSTANCE_FILES=OFF -DSTANCE_INSTALL=OFF -DCMAKE_SHARED_LINKER_FLAGS=-s \
      -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 >/dev/null
    cmake --build build/windows-package --target stance_c_shared --parallel "${jobs:?}" >&2
  fi
  csharp_stage "$library"
}

# csharp_program NAME builds a program, and prints the words of the command that starts it.
csharp_program() (
  csharp_use_dotnet
  csharp_linux_library || exit
  local folder=$PWD/build/csharp/bin/$1/release
  # MSBuild takes seconds to find that it has nothing to do.
  if [[ ! -f $folder/built ||
    -n $(find bindings/csharp build/csharp/native CMakeLists.txt -newer "$folder/built" -print -quit) ]]; then
    dotnet build "bindings/csharp/$1" --configuration Release --verbosity quiet >&2 || exit
    touch "$folder/built"
  fi
  printf '%s\n' "$(readlink -f "$(command -v dotnet)")" "$folder/$1.dll"
)

csharp_runner() { csharp_program Runner; }

csharp_bench() { csharp_program Bench; }

csharp_package() (
  csharp_use_dotnet
  csharp_linux_library
  csharp_windows_library
  mkdir -p build/packages
  dotnet pack bindings/csharp/Stance --configuration Release --verbosity quiet --output build/packages >&2
  bindings/csharp/unity/pack.sh "$(csharp_version)" build/csharp/bin/Stance/release build/csharp/native build/packages
)

csharp_test() (
  csharp_use_dotnet
  csharp_use_mono
  install_missing "${csharp_windows_packages[@]}" python3 wine wine64
  csharp_package
  dotnet build bindings/csharp/Stance.sln --configuration Release --verbosity quiet >&2
  note "testing C# under .NET"
  dotnet build/csharp/bin/Tests/release_net8.0/Tests.dll
  note "testing C# under Mono"
  mono build/csharp/bin/Tests/release_netstandard2.1/Tests.dll
  note "testing the C# packages"
  STANCE_VERSION=$(csharp_version) python3 -B -m unittest discover --verbose -s bindings/csharp/package_tests
)

csharp_lint() (
  csharp_use_dotnet
  note "dotnet format"
  # `dotnet format` reports only what it could fix. The build reports the rest, such as a missing XML comment.
  dotnet build bindings/csharp/Stance.sln --configuration Release --verbosity quiet >&2 &&
    dotnet format bindings/csharp/Stance.sln --verify-no-changes --no-restore &&
    dotnet format whitespace tests/release/csharp --folder --verify-no-changes
)
