impure_sources += files(
  'accounts/account.c',
  'accounts/credential.c',
  'accounts/credential_store.c',
  'accounts/forget_credentials.c',
  'accounts/key_sign_in.c',
  'accounts/machine_key.c',
  'accounts/renewal.c',
  'accounts/sign_in.c',
  'accounts/sign_out.c',
  'connection/loop.c',
  'connection/options.c',
  'connection/response.c',
  'connection/task.c',
  'control/attempt.c',
  'control/download.c',
  'control/fetch.c',
  'control/hello.c',
  'control/picture_cache.c',
  'control/request.c',
  'control/upload.c',
  'http/envelope.c',
  'realtime/channel.c',
  'realtime/event_channel.c',
  'realtime/relay_client.c',
  'realtime/relay_voice.c',
  'relay_frame.c',
  'system/shared_memory.c',
  'system' / system_folder / 'seal.c',
  'system' / (is_web ? 'browser' : system_folder) / 'segment.c',
  'voice_link.c',
)
if is_windows
  libraries += compiler.find_library('crypt32')
endif

online = get_option('online')
curl = dependency('libcurl', version: '>= 7.85', required: online)
framing = compiler.find_library('wslay', has_headers: 'wslay/wslay.h', required: online)
has_online = curl.found() and framing.found()
if not has_online
  impure_sources += files('system/no_keyring.c', 'no_transport.c')
  subdir_done()
endif

libraries += framing
impure_sources += files(
  'http/curl_transport.c',
  'realtime/websocket.c',
  'system' / system_folder / 'libcurl.c',
  'system' / system_folder / 'trust.c',
)
if is_windows
  libraries += [curl, compiler.find_library('secur32'), compiler.find_library('ws2_32')]
else
  # libcurl and libsecret are loaded when first needed, so only their headers are used here.
  libraries += curl.partial_dependency(compile_args: true, includes: true)
  loads_libraries = true
endif

secret = dependency('libsecret-1', include_type: 'system',
  required: get_option('keyring').disable_auto_if(not is_linux))
if secret.found()
  libraries += secret.partial_dependency(compile_args: true, includes: true)
  impure_sources += files('system/posix/keyring.c')
else
  impure_sources += files('system/no_keyring.c')
endif
