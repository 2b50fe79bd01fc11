/* Usage: deny-perf errno|kill COMMAND...: runs the command as a container's filter would. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, argc > 2 && *argv[1] == 'k' ? SECCOMP_RET_KILL_PROCESS
                                                              : SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    if (argc > 2 && !prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) &&
        !prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &program))
        execvp(argv[2], argv + 2);
    perror("deny-perf");
    return 99;
}
