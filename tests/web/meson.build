# These drive a build for the browser, which WEB_BUILD names, so only `./dev web` runs them.
executable('suites', test_support, 'store_test.c', '../replay/tool.c', '../support/values.c',
  '../service/console/browser.c', '../service/console/other_site.c',
  '../service/support/raw_connection.c', '../service/support/posix/sockets.c',
  '../service/support/posix/tls.c',
  c_args: test_arguments, dependencies: test_libraries, build_by_default: false)
