#ifndef TEST_PROCESS_H
#define TEST_PROCESS_H

// Stops whatever start() began and nothing has finished, latest first.
void stop_all_processes(void);

#endif
