/* Real Chromium, driven through ChromeDriver. Elements are named by XPath. */
#ifndef TESTS_SERVICE_CONSOLE_BROWSER_H
#define TESTS_SERVICE_CONSOLE_BROWSER_H

#include "tests/support/values.h"

/* The browser takes these names for 127.0.0.1, and can look up no other. */
#define OTHER_SITE "other-site.test"
#define REBOUND_SITE "rebound.test"

#define DOWNLOADS "downloads"

#define KEY_TAB "\ue004"
#define KEY_ENTER "\ue007"

void browser_start(void);
void browser_stop(void); /* It may never have started. */

/* Ends the browser by SIGKILL. browser_start then takes up the same profile. */
void browser_kill(void);

/* These name the current window, go to another, and go to a new "tab" or "window". */
const char *browser_window(void);
void browser_switch(const char *window);
void browser_open(const char *type);

/* Sends a command of the DevTools protocol. Its parameters are JSON with ' for ". */
void browser_command(const char *name, const char *parameters);

/* Each of these waits until the page that it leads to has loaded. */
void browser_go(const char *url);
void browser_follow(const char *element); /* It clicks a link or a button. */
void browser_press_enter(void);

void browser_click(const char *element);
void browser_type(const char *element, const char *keys); /* It clears the element first. */
void browser_press(const char *key);                      /* It goes to whatever has the focus. */

uint32_t browser_count(const char *elements);
const char *browser_text(const char *element);

/* Returns what a script returns. The page's policy does not apply to it. */
const struct json *browser_run(const char *script);

/* Shows pages as a screen of this width and colour scheme would. */
void browser_emulate(int width, const char *color_scheme);

#endif
