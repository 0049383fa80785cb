/*
 * A game that does nothing but use a line, for tests that need another process, a keyring or
 * ThreadSanitizer. It is configured by the environment, and does what its arguments say in order:
 *
 *     sign-in USERNAME PASSWORD | restore | work | relay | forget | die
 */
#include "io/net/line.h"
#include "io/thread.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define PATIENCE_NS INT64_C(60000000000)
#define OPEN_SETTINGS                                                                       \
    "{\"kind\":\"player\",\"maxGamers\":2,\"privateSlots\":0,\"allowJoinInProgress\":true," \
    "\"properties\":[null,null,null,null,null,null,null,null]}"

enum {
    ROUNDS = 20,
    REQUESTS_A_ROUND = 8,
};

static struct line *line;
static line_account account;
static uint64_t last_tag;

static void require(bool condition, const char *what)
{
    if (condition) return;
    (void)fprintf(stderr, "caller: %s\n", what);
    _Exit(1);
}

/* The next that has a tag. Free it. */
static struct news *next_answer(void)
{
    for (;;) {
        line_wait(line, PATIENCE_NS);
        struct news *news = line_take(line);
        require(news, "no news came");
        require(news->kind != NEWS_SIGNED_OUT, "signed out");
        if (news->kind == NEWS_SIGNED_IN) account = news->account;
        if (news->tag) return news;
        news_free(news);
    }
}

static struct news *next_success(void)
{
    struct news *news = next_answer();
    require(news->failure.result == PLAYLOG_OK, news->failure.message);
    require(news->code == CODE_OK, wire_code_words.words[news->code]);
    return news;
}

static void send_request(const char *operation, const char *arguments, line_account participant)
{
    struct line_request request = {++last_tag, account, operation, .arguments = span_of(arguments),
                                   .participants = {participant}};
    require(line_send(line, &request), "cannot send");
}

static void work(void)
{
    static const char no_file[] =
        "0000000000000000000000000000000000000000000000000000000000000000";
    require(line_fetch(line, ++last_tag, account, span_of(no_file)), "cannot fetch");
    news_free(next_answer());
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < REQUESTS_A_ROUND; i++)
            send_request("friends.list", "{}", 0);
        for (int i = 0; i < REQUESTS_A_ROUND; i++)
            news_free(next_success());
        require(line_is_reachable(line), "out of reach");
        (void)line_has_event_channel(line, account);
    }
}

static void relay(void)
{
    send_request("sessions.create", OPEN_SETTINGS, account);
    struct news *created = next_success();
    line_account accounts[PLAYLOG_PLAYERS_MAX] = {account};
    struct span match = json_member(created->result, "session")->text;
    require(line_relay_open(line, ++last_tag, match, accounts), "cannot open the relay");
    news_free(created);
    news_free(next_success());
    static const uint8_t machine[MACHINE_ID_SIZE] = {1};
    for (int i = 0; i < 64; i++) {
        require(line_relay_send(line, machine, span_of("datagram")), "a datagram was dropped");
        thread_pause(500000);
    }
    line_relay_close(line);
}

/* Gives the number of words that it took. */
static int obey(char **words)
{
    if (strcmp(words[0], "sign-in") == 0) {
        require(words[1] && words[2], "sign-in takes a username and a password");
        require(line_sign_in(line, ++last_tag, 0, span_of(words[1]), span_of(words[2])), "full");
        news_free(next_success());
        return 3;
    }
    if (strcmp(words[0], "restore") == 0) {
        require(line_restore(line, ++last_tag), "cannot restore");
        news_free(next_success());
        require(account, "nobody was restored");
    } else if (strcmp(words[0], "work") == 0) {
        work();
    } else if (strcmp(words[0], "relay") == 0) {
        relay();
    } else if (strcmp(words[0], "forget") == 0) {
        line_sign_out(line, account, true);
    } else {
        require(strcmp(words[0], "die") == 0, "unknown word");
#ifdef SIGKILL
        (void)raise(SIGKILL);
#endif
        _Exit(128 + 9);
    }
    return 1;
}

int main(int count, char **words)
{
    struct configuration configuration;
    playlog_error error = {0};
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_DFL);
#endif
    require(configuration_read("", &configuration, &error) == PLAYLOG_OK, error.message);
    require(line_open(&configuration, &line, &error) == PLAYLOG_OK, error.message);
    for (int i = 1; i < count;)
        i += obey(words + i);
    line_close(line);
#ifdef SIGPIPE
    require(signal(SIGPIPE, SIG_DFL) == SIG_DFL, "SIGPIPE was touched");
#endif
    return 0;
}
