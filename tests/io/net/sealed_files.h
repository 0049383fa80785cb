/* The files that keep credentials, as the system seals them. Texts last until the test ends. */
#ifndef TESTS_IO_NET_SEALED_FILES_H
#define TESTS_IO_NET_SEALED_FILES_H

/* Returns the path of the sealed file in that folder, or NULL. */
const char *sealed_file_in(const char *folder);

const char *read_sealed(const char *path);
void write_sealed(const char *path, const char *content);

#endif
