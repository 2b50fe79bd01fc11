/* Process 1 of an emulated Linux. Each line of /script is one of:
 *   sysctl NAME VALUE          sets kernel.NAME
 *   LABEL PROGRAM ARGUMENT...  runs it as an unprivileged user, under the heading "@ LABEL" */
#define _GNU_SOURCE
#include "check.h"

#include <string.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { NOBODY = 65534, MAX_WORDS = 8 };

static void set_sysctl(const char *name, const char *value)
{
    char path[128];
    FILE *file;
    snprintf(path, sizeof path, "/proc/sys/kernel/%s", name);
    file = fopen(path, "w");
    CHECK(file && fputs(value, file) >= 0 && fclose(file) == 0);
}

static void run_command(const char *label, char **command)
{
    int status;
    printf("@ %s\n", label);
    if (fork() == 0) {
        CHECK(setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
        CHECK(execv(command[0], command) == 0);
    }
    CHECK(wait(&status) > 0);
    if (WIFSIGNALED(status))
        printf("# signal %d\n", WTERMSIG(status));
    else
        printf("# exit %d\n", WEXITSTATUS(status));
}

int main(void)
{
    FILE *const script = fopen("/script", "re");
    char line[256];
    setvbuf(stdout, NULL, _IOLBF, 0);
    CHECK(script);
    CHECK(mkdir("/proc", 0755) == 0 && mount("proc", "/proc", "proc", 0, NULL) == 0);
    CHECK(mkdir("/sys", 0755) == 0 && mount("sysfs", "/sys", "sysfs", 0, NULL) == 0);
    set_sysctl("printk", "1"); /* the kernel shares the console */
    putchar('\n');
    while (fgets(line, sizeof line, script)) {
        char *words[MAX_WORDS + 1] = {strtok(line, " \n")};
        for (int i = 1; i < MAX_WORDS; i++)
            words[i] = strtok(NULL, " \n");
        if (!words[0])
            continue;
        CHECK(words[1]);
        if (!strcmp(words[0], "sysctl"))
            set_sysctl(words[1], words[2]);
        else
            run_command(words[0], words + 1);
    }
    fclose(script);
    puts("@ end");
    tcdrain(STDOUT_FILENO);
    return reboot(RB_AUTOBOOT);
}
