/* Reads responses, and reports a check that fails. */
#include "fuzz/server/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void violation(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("seed %" PRIu64 " fails at step %u: ", world.seed, world.step);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n  checked at %s:%d\n  to see its requests, add: --seed %" PRIu64
           " --seeds 1 --trace\n",
           file, line, world.seed);
    (void)fflush(stdout);
    _Exit(EXIT_FAILURE);
}

bool expect(const struct request *request, enum wire_code code)
{
    require(request->code == code, "%s gave %s, not %s", request->move->operation,
            code_name(request->code), code_name(code));
    return code == CODE_OK;
}

const struct json *field(const struct json *object, const char *name)
{
    const struct json *value = json_member(object, name);
    require(value, "an answer has no %s", name);
    return value;
}

int64_t number_field(const struct json *object, const char *name)
{
    int64_t number = 0;
    require(json_get_plain_int(field(object, name), &number), "%s is no integer", name);
    return number;
}

bool flag_field(const struct json *object, const char *name)
{
    bool flag = false;
    require(json_get_bool(field(object, name), &flag), "%s is no boolean", name);
    return flag;
}

struct id id_field(const struct json *object, const char *name)
{
    struct id id = id_of(json_text(field(object, name)));
    require(is_some(id), "%s is no id", name);
    return id;
}

uint32_t account_tagged(const struct json *gamertag)
{
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        if (span_equal(json_text(gamertag), span_of(model.accounts[i].gamertag))) return i;
    }
    violation(__FILE__, __LINE__, "an answer names \"%s\", who is nobody",
              json_text(gamertag).data);
}

void keep_secret(char copy[PROTOCOL_HASH_DIGITS + 1], const struct json *secret)
{
    require(json_text(secret).size == PROTOCOL_HASH_DIGITS, "a secret has the wrong length");
    require(!names_find(&world.secrets, json_text(secret)), "a secret was given out twice");
    if (!names_add(&world.secrets, json_text(secret))) give_up("out of memory");
    memcpy(copy, json_text(secret).data, PROTOCOL_HASH_DIGITS + 1);
}
