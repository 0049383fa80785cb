# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with `build`.
# What differs for Linux. For another processor, SYSROOT has the system's libraries.

host=$processor-linux-gnu
common_flags=(-fPIC -fstack-protector-strong -ffunction-sections -fdata-sections)
[[ ! ${SYSROOT:-} ]] || common_flags+=(--sysroot="$SYSROOT")
sodium_options=(--with-pic)
wslay_flags=(-DHAVE_ARPA_INET_H -DHAVE_NETINET_IN_H)
harfbuzz_flags=(-DHAVE_PTHREAD)

# It is linked with the system's static OpenSSL, so that licence goes with its own.
build_curl() {
    local unused=("${unused_in_curl[@]/%/=ON}")
    local cross=()
    # It would try poll by running a program.
    [[ ! ${SYSROOT:-} ]] || cross=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER="$host-gcc"
        -DCMAKE_SYSROOT="$SYSROOT" -DCMAKE_LIBRARY_ARCHITECTURE="$host" -DHAVE_POLL_FINE=1)
    cmake -G Ninja -B objects "${cross[@]}" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_C_FLAGS="${common_flags[*]}" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_CURL_EXE=OFF -DBUILD_TESTING=OFF -DCURL_HIDDEN_SYMBOLS=OFF \
        -DHTTP_ONLY=ON "${unused[@]/#/-DCURL_DISABLE_}" -DCURL_USE_OPENSSL=ON -DCURL_ZLIB=OFF \
        -DCURL_USE_LIBPSL=OFF -DCURL_USE_LIBSSH2=OFF -DUSE_LIBIDN2=OFF -DUSE_NGHTTP2=OFF \
        -DCURL_BROTLI=OFF -DCURL_ZSTD=OFF \
        -DCURL_CA_BUNDLE=/etc/ssl/certs/ca-certificates.crt -DCURL_CA_PATH=/etc/ssl/certs
    ninja -C objects
    install -m 644 objects/lib/libcurl.a "$prefix/lib"
    cat /usr/share/doc/libssl-dev/copyright /usr/share/common-licenses/Apache-2.0 \
        >"$prefix/licences/openssl.txt"
    licences=(COPYING)
}
