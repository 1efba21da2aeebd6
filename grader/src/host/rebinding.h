/* The loader prefers what was loaded first: the C library, the host and the given code all come
 * before any fixture. This sends the student's calls to the fixtures all the same, and nobody
 * else's: a fixture for malloc sees neither what printf allocates, nor the arguments of a test. */
#pragma once

/* All are handles from dlopen. Of two fixtures that define a name, the first wins. */
void rebind_to_fixtures(void *library, void *const *fixtures, int count);
