#include "service/rules/arguments.h"

#include <stdlib.h>

void arguments_clear(struct arguments *arguments)
{
    arguments->parts.count = 0;
    arguments->failed = false;
    memset(arguments->places, 0, sizeof arguments->places);
}

void arguments_free(struct arguments *arguments)
{
    free(arguments->parts.items);
}

void arguments_add_item(struct arguments *arguments, const struct event *item)
{
    if (arguments->parts.count < UINT16_MAX && array_reserve(&arguments->parts, 1))
        array_push(&arguments->parts, *item);
    else
        arguments->failed = true;
}

void arguments_add(struct arguments *arguments, enum argument_name name,
                   struct argument_event argument)
{
    argument.name = span_of(argument_words.words[name]);
    arguments_add_item(arguments, &(struct event){.type = EVENT_argument, .argument = argument});
    if (!arguments->failed) arguments->places[name] = (uint16_t)arguments->parts.count;
}

struct argument_event *arguments_find(const struct arguments *arguments, enum argument_name name)
{
    uint16_t place = arguments->places[name];
    return place ? &arguments->parts.items[place - 1].argument : NULL;
}

bool arguments_encode(const struct arguments *arguments, struct encoder *parts)
{
    encoder_reset(parts);
    for (uint32_t i = 0; i < arguments->parts.count; i++) {
        if (!encoder_put(parts, &arguments->parts.items[i])) return false;
    }
    return true;
}

bool arguments_decode(struct arguments *arguments, struct span parts)
{
    arguments_clear(arguments);
    struct decoder decoder = decoder_of(parts);
    for (struct event part; decoder_next(&decoder, &part);) {
        int name =
            part.type == EVENT_argument ? vocabulary_find(&argument_words, part.argument.name) : -1;
        if (name >= 0)
            arguments_add(arguments, (enum argument_name)name, part.argument);
        else
            arguments_add_item(arguments, &part);
    }
    return !decoder.reader.failed && !arguments->failed;
}
