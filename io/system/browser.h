/* A build for the browser uses posix/, but for the files that browser/ has in their place. */
#ifndef IO_SYSTEM_BROWSER_H
#define IO_SYSTEM_BROWSER_H

#ifdef __EMSCRIPTEN__
#define SYSTEM_IS_BROWSER 1
#else
#define SYSTEM_IS_BROWSER 0
#endif

#endif
