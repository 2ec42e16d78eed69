package problem

// MaxProcesses bounds Communication.Processes. The sandbox has room for the pipes of that many.
const MaxProcesses = 64

// ParseProcesses reads a number of processes.
func ParseProcesses(text string) (int, error) { return parseCount(text, "processes", MaxProcesses) }
