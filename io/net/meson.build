impure_sources += files('relay_frame.c')

online = get_option('online')
curl = dependency('libcurl', version: '>= 7.85', required: online)
framing = compiler.find_library('wslay', has_headers: 'wslay/wslay.h', required: online)
has_online = curl.found() and framing.found()
if not has_online
  impure_sources += files('absent.c')
  subdir_done()
endif

libraries += framing
if is_windows
  libraries += [curl, compiler.find_library('crypt32'), compiler.find_library('secur32')]
  impure_sources += files('system/windows/certificate.c')
else
  # libcurl and libsecret are loaded when a line first needs them, so only their headers are used.
  libraries += compiler.find_library('dl', required: false)
  libraries += curl.partial_dependency(compile_args: true, includes: true)
  impure_sources += files('system/posix/library.c')
endif
foreach name : ['libcurl', 'seal', 'segment', 'trust']
  impure_sources += files('system' / system_folder / name + '.c')
endforeach
impure_sources += files(
  'accounts/account.c',
  'accounts/credential.c',
  'accounts/renewal.c',
  'accounts/sign_in.c',
  'accounts/sign_out.c',
  'accounts/vault.c',
  'control/attempt.c',
  'control/call.c',
  'control/fetch.c',
  'control/greeting.c',
  'control/picture_cache.c',
  'http/envelope.c',
  'http/libcurl.c',
  'http/transfer.c',
  'http/trust.c',
  'connection/loop.c',
  'connection/response.c',
  'connection/options.c',
  'connection/task.c',
  'realtime/channel.c',
  'realtime/handshake.c',
  'realtime/hints.c',
  'realtime/relay_link.c',
  'system/shared_memory.c',
)

secret = dependency('libsecret-1', include_type: 'system',
  required: get_option('keyring').disable_auto_if(is_windows))
if secret.found()
  libraries += secret.partial_dependency(compile_args: true, includes: true)
  impure_sources += files('system/posix/keyring.c')
else
  impure_sources += files('accounts/no_keyring.c')
endif
