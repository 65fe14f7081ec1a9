#!/usr/bin/env bash
# usage: pack.sh VERSION ASSEMBLY_FOLDER NATIVE_FOLDER OUTPUT_FOLDER
# Lays the binding out for Unity's package manager, and writes it as a .tgz.
set -euo pipefail

version=$1 assembly=$2 native=$3 output=$4
name=org.stance.engine
here=$(dirname "${BASH_SOURCE[0]}")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# native_plugin PLAYER EDITOR_SYSTEM enables a library for only that player, and for the editor on that system.
native_plugin() {
  cat <<END
PluginImporter:
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 0
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: $2
  - first:
      Standalone: $1
    second:
      enabled: 1
      settings:
        CPU: x86_64
END
}

managed_plugin() {
  cat <<END
PluginImporter:
  serializedVersion: 2
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 1
      settings: {}
END
}

# Unity ignores a file of a package that has no .meta. Projects refer to a file by its GUID, so the GUID comes from the
# path alone, and is the same in every release.
meta() {
  printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf %s "$name/$1" | md5sum | cut -c -32)"
  case $1 in
    */libstance.so) native_plugin Linux64 Linux ;;
    */stance.dll) native_plugin Win64 Windows ;;
    *.dll) managed_plugin ;;
    package.json) printf 'PackageManifestImporter:\n  externalObjects: {}\n' ;;
    *.md | *.xml) printf 'TextScriptImporter:\n  externalObjects: {}\n' ;;
    *) printf 'folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n' ;;
  esac
}

package=$stage/package
install -D -m 644 -t "$package/Runtime" "$assembly"/Stance.Net.{dll,xml}
install -D -m 644 -t "$package/Plugins/Linux/x86_64" "$native/libstance.so"
install -D -m 644 -t "$package/Plugins/Windows/x86_64" "$native/stance.dll"
install -m 644 "$here/../../../LICENSE" "$package/LICENSE.md"
install -m 644 "$here/../../../docs/csharp.md" "$package/README.md"
sed "s/@VERSION@/$version/" "$here/package.json" >"$package/package.json"

mapfile -t paths < <(find "$package" -mindepth 1 -printf '%P\n')
for path in "${paths[@]}"; do
  meta "$path" >"$package/$path.meta"
done
tar --create --gzip --file "$output/$name-$version.tgz" --directory "$stage" \
  --sort=name --owner=0 --group=0 --numeric-owner --mtime=2020-01-01T00:00Z package
