#pragma once

/* The standard header that declares a name, such as "stdio.h" for printf, or NULL. */
const char *standard_header_of(const char *name);
