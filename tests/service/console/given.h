/* A server with its console, a title that has been played, and a plain client for the pages. */
#ifndef TESTS_SERVICE_CONSOLE_GIVEN_H
#define TESTS_SERVICE_CONSOLE_GIVEN_H

#include "tests/service/tool/operator.h"

#define OPERATOR_PASSWORD "a long passphrase"

/* GAME has the awards "win", "finish" and "marathon", and the boards "score" and "weekly". */
void console_enter(void);
#define CONSOLE_SUITE(name) SERVICE_SUITE_FROM(name, console_enter)

/* Starts the server anew with these flags besides, which may be NULL, and waits for its console. */
void console_start(const char *const *flags);

extern uint16_t console_port;

/* Each sends one fact as a game's sync does, earned now. */
void sync_rating(const struct player *player, const char *board, int64_t rating);
void sync_award(const struct player *player, const char *key);
void sync_stat(const struct player *player, const char *name, int64_t value);

/* Gives ten players ordinary ratings on "score". */
void fill_board(void);

void report_player(const struct player *from, const struct player *about, const char *words);
void send_crash(const struct player *from, const char *id, const char *mark,
                const char *description, const char *bundle);

/* Returns the position of the log's last event. */
int64_t log_position(void);

/* Who asks for pages. What is NULL is not sent. */
struct visitor {
    const char *cookie;
    const char *token;
    const char *headers; /* They are whole lines. */
    const char *host;    /* With NULL it is localhost. */
    const char *source;
    bool has_tls;
};

struct web_page {
    int status;
    const char *head;
    const char *body;
};

struct web_page web_get(const struct visitor *visitor, const char *target);

/* Sends a form, which is encoded already, with the visitor's token. */
struct web_page web_post(const struct visitor *visitor, const char *target, const char *form);

/* Signs the visitor in as this operator: "mira" may act, and "watcher" is read-only. */
struct visitor web_sign_in(struct visitor visitor, const char *name);

/* Returns a page's text without its markup, once that has `part`. The page must be there. */
const char *await_text(const struct visitor *visitor, const char *target, const char *part);
#define page_text(visitor, ...) await_text((visitor), text(__VA_ARGS__), "")

/* Returns the number by which the console's addresses name a player. */
int player_number(const struct visitor *visitor, const struct player *player);

#define expect_contains(whole, part)                                               \
    do {                                                                           \
        const char *searched = (whole);                                            \
        cr_expect(strstr(searched, (part)), "no \"%s\" in: %s", (part), searched); \
    } while (0)

#define expect_lacks(whole, part)                                                   \
    do {                                                                            \
        const char *searched = (whole);                                             \
        cr_expect(!strstr(searched, (part)), "\"%s\" is in: %s", (part), searched); \
    } while (0)

#endif
