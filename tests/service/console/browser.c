#include "tests/service/console/browser.h"

#include "io/thread.h"
#include "tests/service/support/raw_connection.h"
#include "tests/support/process.h"

#include <stdlib.h>
#include <unistd.h>

#define DRIVER_OUTPUT "chromedriver.out"
#define PORT_ANNOUNCEMENT "started successfully on port "
#define ELEMENT_KEY "element-6066-11e4-a52e-4f735466cecf"

enum {
    PATIENCE_MS = 300000,
    PAUSE_NS = 10000000,
};

static struct {
    pid_t driver;
    uint16_t port;
    const char *session;
} browser;

static const char *quoted(const char *value)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_put_text(&json, value);
    const char *kept = text("%.*s", SPAN_PRINT(out));
    buffer_free(&out);
    return kept;
}

/* Returns the answer's value, or NULL if the driver refuses and `may_fail` is set. */
static const struct json *ask_driver(const char *method, const char *path, const char *body,
                                     bool may_fail)
{
    struct raw_connection connection;
    struct raw_response response;
    cr_assert(
        raw_open(&connection, (struct raw_options){browser.port, .patience_ms = PATIENCE_MS}));
    cr_assert(
        raw_send(&connection,
                 span_of(text("%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %zu\r\n\r\n%s",
                              method, path, strlen(body), body))) &&
            raw_read_response(&connection, &response),
        "ChromeDriver did not answer %s", path);
    cr_assert(response.status == 200 || may_fail, "%s %s: %.300s", path, body,
              text("%.*s", SPAN_PRINT(response.body)));
    const struct json *value =
        response.status == 200 ? json_member(json_of(response.body), "value") : NULL;
    raw_close(&connection);
    return value;
}

static const struct json *order(const char *command, const char *body)
{
    return ask_driver("POST", text("%s/%s", browser.session, command), body, false);
}

static void start_driver(void)
{
    int out = open_empty(DRIVER_OUTPUT);
    browser.driver = spawn_daemon(CHROMEDRIVER_PATH, WORDS("--port=0"), STDIN_FILENO, out, out);
    close(out);
    for (; browser.port == 0; thread_pause(PAUSE_NS)) {
        char *output = read_text(DRIVER_OUTPUT);
        const char *line = strstr(output, PORT_ANNOUNCEMENT);
        if (line && strchr(line, '\n'))
            browser.port = (uint16_t)strtol(line + strlen(PORT_ANNOUNCEMENT), NULL, 10);
        cr_assert(!process_has_ended(browser.driver), "ChromeDriver did not start: %s", output);
        free(output);
    }
}

/* With a pipe to the driver, the browser ends when that does. Its own sandbox needs privileges. */
void browser_start(void)
{
    start_driver();
    const char *capabilities = text(
        "{'capabilities':{'alwaysMatch':{'acceptInsecureCerts':true,'goog:chromeOptions':{'args':["
        "'--headless=new','--no-sandbox','--disable-gpu','--disable-dev-shm-usage',"
        "'--remote-debugging-pipe','--disable-background-networking','--disable-component-update',"
        "'--disable-extensions','--disable-sync','--no-first-run','--no-proxy-server','--no-pings',"
        "'--host-resolver-rules=MAP " OTHER_SITE " 127.0.0.1,MAP " REBOUND_SITE " 127.0.0.1,"
        "MAP * ~NOTFOUND,EXCLUDE 127.0.0.1','--window-size=1280,900','--user-data-dir=%s/profile'],"
        "'prefs':{'download.default_directory':'%s/" DOWNLOADS "'}}}}}",
        sandbox_path(), sandbox_path());
    const struct json *session = ask_driver("POST", "/session", double_quoted(capabilities), false);
    browser.session = text("/session/%s", string_at(session, "sessionId"));
    order("timeouts", text("{\"script\":%d}", PATIENCE_MS));
}

void browser_stop(void)
{
    if (browser.session) ask_driver("DELETE", browser.session, "", true);
    if (!browser.driver) return;
    signal_process(browser.driver, SIGKILL);
    wait_for_process(browser.driver);
    memset(&browser, 0, sizeof browser);
}

/* The profile's lock is a link to the host's name, a hyphen, and the browser's process id. */
void browser_kill(void)
{
    char holder[256] = "";
    cr_assert(readlink("profile/SingletonLock", holder, sizeof holder - 1) > 0);
    pid_t process = (pid_t)strtol(strrchr(holder, '-') + 1, NULL, 10);
    cr_assert(process > 1 && kill(process, SIGKILL) == 0);
    browser_stop();
}

const char *browser_window(void)
{
    return json_text(ask_driver("GET", text("%s/window", browser.session), "", false)).data;
}

void browser_switch(const char *window)
{
    order("window", text("{\"handle\":%s}", quoted(window)));
}

void browser_open(const char *type)
{
    browser_switch(string_at(order("window/new", text("{\"type\":%s}", quoted(type))), "handle"));
}

static const struct json *run_script(const char *script, bool may_fail)
{
    return ask_driver("POST", text("%s/execute/sync", browser.session),
                      text("{\"script\":%s,\"args\":[]}", quoted(script)), may_fail);
}

const struct json *browser_run(const char *script)
{
    return run_script(script, false);
}

void browser_go(const char *url)
{
    order("url", text("{\"url\":%s}", quoted(url)));
}

static const struct json *find_all(const char *elements)
{
    return order("elements", text("{\"using\":\"xpath\",\"value\":%s}", quoted(elements)));
}

static const char *find(const char *element)
{
    const struct json *first = json_first(find_all(element));
    cr_assert(first, "there is no %s in: %s", element,
              json_text(browser_run("return document.body.innerText")).data);
    return text("element/%s", string_at(first, ELEMENT_KEY));
}

uint32_t browser_count(const char *elements)
{
    uint32_t count = 0;
    for (const struct json *it = json_first(find_all(elements)); it; it = json_next(it))
        count++;
    return count;
}

const char *browser_text(const char *element)
{
    return json_text(
               ask_driver("GET", text("%s/%s/text", browser.session, find(element)), "", false))
        .data;
}

void browser_click(const char *element)
{
    order(text("%s/click", find(element)), "{}");
}

void browser_type(const char *element, const char *keys)
{
    const char *field = find(element);
    order(text("%s/clear", field), "{}");
    order(text("%s/value", field), text("{\"text\":%s}", quoted(keys)));
}

void browser_press(const char *key)
{
    order("actions",
          text("{\"actions\":[{\"type\":\"key\",\"id\":\"keys\",\"actions\":["
               "{\"type\":\"keyDown\",\"value\":%s},{\"type\":\"keyUp\",\"value\":%s}]}]}",
               quoted(key), quoted(key)));
}

/* The driver does not always wait for a form, so the old page gets a mark that the new one lacks.
 */
static void leave_page(void (*act)(const char *with), const char *with)
{
    browser_run("window.isOld = true");
    act(with);
    for (;; thread_pause(PAUSE_NS)) {
        const struct json *state =
            run_script("return window.isOld ? 'old' : document.readyState", true);
        if (state && span_equal(json_text(state), span_of("complete"))) return;
    }
}

void browser_follow(const char *element)
{
    leave_page(browser_click, element);
}

void browser_press_enter(void)
{
    leave_page(browser_press, KEY_ENTER);
}

void browser_command(const char *name, const char *parameters)
{
    order("goog/cdp/execute", double_quoted(text("{'cmd':'%s','params':%s}", name, parameters)));
}

void browser_emulate(int width, const char *color_scheme)
{
    browser_command("Emulation.setDeviceMetricsOverride",
                    text("{'width':%d,'height':800,'deviceScaleFactor':1,'mobile':false}", width));
    browser_command(
        "Emulation.setEmulatedMedia",
        text("{'features':[{'name':'prefers-color-scheme','value':'%s'}]}", color_scheme));
}
