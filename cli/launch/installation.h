// SPDX-License-Identifier: GPL-2.0-or-later
// Where the tool and the Valgrind that it was built for are.
#ifndef ARCGRIND_LAUNCH_INSTALLATION_H
#define ARCGRIND_LAUNCH_INSTALLATION_H

// This program's own file. Free the string.
char *installation_self(void);

// Sets VALGRIND_LIB to the tool's directory, and returns that. Ends the command if there is none.
const char *installation_select_tool(void);

// Warns if Valgrind is not the version that the tool was built with. The tool must be selected.
void installation_check_version(void);

// The launcher without any wrapper script, which would add to the program's environment.
const char *installation_bare_launcher(void);

// Free the string.
char *installation_vgdb(void);

#endif
