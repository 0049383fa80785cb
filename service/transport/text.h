/* Small helpers for the transport's texts and buffers. */
#ifndef SERVICE_TRANSPORT_TEXT_H
#define SERVICE_TRANSPORT_TEXT_H

#include "events/util/bytes.h"

/* Appends formatted text. A text of 512 bytes or more fails the buffer. */
__attribute__((format(printf, 2, 3))) void put_format(struct buffer *out, const char *format, ...);

/* Copies the text as a C string, which is empty if the text does not fit. */
void copy_if_it_fits(char *to, size_t room, struct span text);

/* Parses a text of only digits, in base 10 or 16. Returns false if its value is above `max`. */
bool parse_digits(struct span text, uint32_t base, uint32_t max, uint32_t *number);

/* Removes bytes from the front and wipes their place, as they may hold a password or a token. */
void buffer_consume(struct buffer *buffer, size_t size);

#endif
