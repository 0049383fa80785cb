test_sources += files('access_test.c', 'given.c', 'pages_test.c')

chromedriver = find_program('chromedriver', required: false)
if chromedriver.found()
  test_sources += files('browser.c', 'browser_test.c', 'other_site.c')
  test_arguments += '-DCHROMEDRIVER_PATH="@0@"'.format(chromedriver.full_path())
  test_libraries += [event_loop, http_library]
endif
