# shellcheck shell=bash
# Builds, tests and lints the npm package and the bundle viewer. `dev` sources this.

npm_source=engine/bindings/web
npm_build=build/web/npm
npm_tools=$PWD/$npm_source/node_modules/.bin

install_node_tools() {
    command -v npm >/dev/null || install nodejs npm
    [[ $npm_source/node_modules/.package-lock.json -nt $npm_source/package-lock.json ]] ||
        quietly npm ci --prefix $npm_source --ignore-scripts --no-audit --no-fund
}

# build_npm_package MESON_BUILD LICENCES
# Leaves the package and the viewer in build/package.
build_npm_package() {
    local folder=$npm_build/package
    install_node_tools
    echo "Building the npm package and the bundle viewer in build/package" >&2
    rm -rf $folder
    mkdir -p $folder build/package
    "$npm_tools/tsc" --project $npm_source --outDir $folder/dist
    cp "$1/$npm_source"/wasm.{js,wasm} $npm_source/src/wasm.d.ts $folder/dist
    cp -r $npm_source/{package.json,README.md,example} LICENSE $folder
    cp -r "$2" $folder/licences
    env -C $folder npm pkg delete devDependencies prettier
    npm_archive=$PWD/build/package/$(npm pack --silent --pack-destination build/package ./$folder)
    node replay/viewer/build.mjs "$1/replay/viewer/viewer.js" "$2" build/package/playlog-viewer.html
}

# run_with_npm_package TOOL PROGRAM [NODE OPTION...]
# Installs the package outside the checkout, and runs one of tests/main.ts and tests/bench.ts on it.
run_with_npm_package() (
    game=$(mktemp -d)
    trap 'rm -rf "$game"' EXIT
    quietly npm install --prefix "$game" --offline --no-audit --no-fund "$npm_archive"
    cp $npm_source/example/sparks.js "$game/sparks.mjs"
    env -C "$game" "$npm_tools/tsc" --noEmit --strict --checkJs --module nodenext sparks.mjs

    ln -sfn "$PWD/$npm_source/node_modules" $npm_build/node_modules
    "$npm_tools/esbuild" "$npm_source/tests/$2.ts" --bundle --platform=node --format=esm \
        --packages=external --sourcemap --log-level=warning --outfile="$npm_build/$2.mjs"
    CHROMIUM=$(command -v chromium) PLAYLOG_SOURCE=$PWD PLAYLOG_TOOL=$1 \
        PLAYLOG_PACKAGE=$game/node_modules/playlog PLAYLOG_VIEWER=build/package/playlog-viewer.html \
        node --enable-source-maps --test-reporter=spec "${@:3}" "$npm_build/$2.mjs"
)

check_types_and_format() {
    local project
    # The tests' project includes the package's source.
    for project in $npm_source/tests replay/viewer; do
        "$npm_tools/tsc" --project "$project"
    done
    git ls-files -z '*.js' '*.mjs' '*.ts' 'replay/viewer/*.css' |
        xargs -0 "$npm_tools/prettier" --config $npm_source/package.json --check --log-level warn
}

# ESLint takes as long as the rest together, so it runs beside them.
lint_scripts() {
    install_node_tools
    check_types_and_format &
    git ls-files -z '*.js' '*.mjs' '*.ts' |
        xargs -0 "$npm_tools/eslint" --config $npm_source/eslint.config.js --max-warnings 0
    wait $!
}
