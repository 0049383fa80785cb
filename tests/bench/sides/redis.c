#include "tests/bench/sides/redis.h"

#include "tests/bench/harness/process.h"

#include <arpa/inet.h>
#include <errno.h>
#include <hiredis.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#define LOOPBACK "127.0.0.1"

enum {
    PIPELINE_DEPTH = 1000,
    CONNECT_TRIES = 500,
    CONNECT_PAUSE_US = 10000,
    /* The low bits of a score put the earlier of equal ratings first. A double has 53 in all. */
    TIE_BITS = 26,
};

static uint16_t free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    if (probe < 0 || bind(probe, (struct sockaddr *)&address, size) != 0 ||
        getsockname(probe, (struct sockaddr *)&address, &size) != 0)
        die("cannot find a free port: %s", strerror(errno));
    close(probe);
    return ntohs(address.sin_port);
}

static redisContext *connect_when_ready(uint16_t port)
{
    for (uint32_t tries = 0; tries < CONNECT_TRIES; tries++) {
        redisContext *connection = redisConnect(LOOPBACK, port);
        if (connection && !connection->err) return connection;
        redisFree(connection);
        sleep_us(CONNECT_PAUSE_US);
    }
    die("redis-server did not start");
}

static redisReply *checked(const struct redis *redis, redisReply *reply)
{
    if (!reply) die("Redis: %s", redis->connection->errstr);
    if (reply->type == REDIS_REPLY_ERROR) die("Redis: %s", reply->str);
    return reply;
}

/* The number after `label`, on or after the line of INFO that has `line`. */
static double info_number(struct redis *redis, const char *line, const char *label)
{
    redisReply *reply = checked(redis, redisCommand(redis->connection, "INFO all"));
    const char *found = strstr(reply->str, line);
    if (found) found = strstr(found, label);
    if (!found) die("Redis reports no %s", line);
    double number = strtod(found + strlen(label), NULL);
    freeReplyObject(reply);
    return number;
}

struct redis redis_start(void)
{
    uint16_t port = free_port();
    char port_text[sizeof "65535"];
    (void)snprintf(port_text, sizeof port_text, "%u", (unsigned)port);
    const char *const arguments[] = {"redis-server", "--bind", LOOPBACK,       "--port", port_text,
                                     "--save",       "",       "--appendonly", "no",     NULL};
    struct redis redis = {.server = process_start(arguments, "redis.log")};
    redis.connection = connect_when_ready(port);
    if ((pid_t)info_number(&redis, "process_id:", ":") != redis.server)
        die("another server has taken port %s", port_text);
    return redis;
}

void redis_stop(struct redis *redis)
{
    redisFree(redis->connection);
    process_kill(redis->server);
}

static void read_replies(struct redis *redis)
{
    for (; redis->unread > 0; redis->unread--) {
        void *received = NULL;
        redisGetReply(redis->connection, &received);
        redisReply *reply = checked(redis, received);
        if (reply->type != REDIS_REPLY_INTEGER) die("Redis lacks a gamer");
        redis->replies = answer_add(redis->replies, (uint64_t)reply->integer);
        freeReplyObject(reply);
    }
}

static void expect_reply(struct redis *redis)
{
    if (++redis->unread == PIPELINE_DEPTH) read_replies(redis);
}

static void start_timing(struct redis *redis)
{
    freeReplyObject(checked(redis, redisCommand(redis->connection, "CONFIG RESETSTAT")));
    redis->replies = 0;
}

static double ns_a_command(struct redis *redis, const char *statistic, uint32_t count)
{
    read_replies(redis);
    return info_number(redis, statistic, "usec=") * 1000 / count;
}

double redis_ingest(struct redis *redis, const struct work *work, uint32_t first, uint32_t count)
{
    start_timing(redis);
    for (uint32_t index = first; index < first + count; index++) {
        struct score score = work_score(work, index);
        long long ordered = (score.rating << TIE_BITS) - index;
        redisAppendCommand(redis->connection, "ZADD board GT %lld %s", ordered,
                           gamer_name(score.gamer).text);
        expect_reply(redis);
    }
    return ns_a_command(redis, "cmdstat_zadd:", count);
}

double redis_rank(struct redis *redis, const struct work *work, uint32_t first, uint32_t count,
                  answer *places)
{
    start_timing(redis);
    for (uint32_t index = first; index < first + count; index++) {
        redisAppendCommand(redis->connection, "ZREVRANK board %s",
                           gamer_name(work_score(work, index).gamer).text);
        expect_reply(redis);
    }
    double each_ns = ns_a_command(redis, "cmdstat_zrevrank:", count);
    *places = redis->replies;
    return each_ns;
}

double redis_used_bytes(struct redis *redis)
{
    return info_number(redis, "used_memory:", ":");
}
