# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with `build`.
# What differs for Windows. It also leaves Meson's cross file in the prefix.

host=$processor-w64-mingw32
cpu_family=${processor/i686/x86}
sodium_options=(--disable-ssp) # Its stack protector would need a DLL of the compiler's.
wslay_flags=(-DHAVE_WINSOCK2_H)
harfbuzz_flags=('-Wa,-mbig-obj')

build_curl() {
    archive curl lib/{.,vauth,vquic,vtls}/*.c -- -Os -I"$PWD/include" -I"$PWD/lib" \
        -DBUILDING_LIBCURL -DCURL_STATICLIB -DHTTP_ONLY -DUSE_SCHANNEL -DUSE_WINDOWS_SSPI \
        -DUSE_IPV6 -DUNICODE -D_UNICODE "${unused_in_curl[@]/#/-DCURL_DISABLE_}"
    headers curl include/curl/*.h
    describe libcurl '-lcurl -lws2_32 -lcrypt32 -lbcrypt' -DCURL_STATICLIB
    licences=(COPYING)
}

cat >"$prefix/cross.ini" <<INI
[binaries]
c = '$host-gcc'
ar = '$host-ar'
objcopy = '$host-objcopy'
strip = '$host-strip'
windres = '$host-windres'
pkgconfig = 'pkg-config'

[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'

[built-in options]
c_args = ['-isystem$prefix/include']
c_link_args = ['-L$prefix/lib']

[host_machine]
system = 'windows'
cpu_family = '$cpu_family'
cpu = '$processor'
endian = 'little'
INI
