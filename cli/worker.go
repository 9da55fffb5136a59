package cli

import (
	"fmt"
	"log"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/workers"
)

const secretUsage = "the `file` from 'frugal worker secret', which any address but loopback needs"

func newWorkerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Play and learn for a command on another machine",
		Long: `Play and learn for a command on another machine.

Name the worker with --remote in eval, replay --ladder, crossplay, e1, study, teach, selfplay or run.
It keeps nothing on disk, and may be started or stopped at any time: no result depends on it.
Both ends must be the same program, of the same version.`,
		Example: `  frugal worker secret team.secret    # once; then copy the file to each machine
  frugal worker --listen :7070 --secret team.secret
  frugal eval --remote ada:7070,bob:7070 --secret team.secret`,
		Args: cobra.NoArgs,
	}
	cmd.AddCommand(newSecretCommand())
	cores := addWorkersFlag(cmd)
	address := cmd.Flags().String("listen", workers.DefaultAddress, "the `address` to listen on; port 0 takes a free one")
	secret := cmd.Flags().String("secret", "", secretUsage)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options, err := workerOptions(cmd, *secret)
		if err != nil {
			return err
		}
		options.Log.SetFlags(log.LstdFlags)
		worker, err := workers.Listen(*address, *cores, options)
		if err != nil {
			return err
		}
		defer worker.Close()
		options.Log.Printf("listening on %s as version %s", worker.Address(), options.Version)
		<-cmd.Context().Done()
		return nil
	}
	return cmd
}

func newSecretCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "secret FILE",
		Short:   "Make the secret that sets up TLS between a coordinator and its workers",
		Example: `  frugal worker secret team.secret`,
		Args:    arguments("the file to make"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := workers.CreateSecret(args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Copy %s to each machine, and give it to both ends with --secret.\n", args[0])
			return err
		},
	}
}

func workerOptions(cmd *cobra.Command, secretFile string) (workers.Options, error) {
	secret, err := workers.ReadSecret(secretFile)
	if err != nil {
		return workers.Options{}, err
	}
	version, err := workers.Version()
	return workers.Options{Secret: secret, Version: version, Log: log.New(cmd.ErrOrStderr(), "", 0)}, err
}

// addRemoteFlags adds --remote and --secret, which [withOptions] reads.
func addRemoteFlags(cmd *cobra.Command) {
	cmd.Flags().StringSlice("remote", nil, "the `addresses` of workers to use as well, with commas between")
	cmd.Flags().String("secret", "", secretUsage)
}

// withOptions runs work on so many workers and on any that --remote names, and shows its progress meanwhile.
func withOptions[R any](cmd *cobra.Command, count int, work func(evaluation.Options) (R, error)) (none R, err error) {
	options, closeProgress := evaluationOptions(cmd, count)
	defer closeProgress()
	if addresses, _ := cmd.Flags().GetStringSlice("remote"); len(addresses) > 0 { // none where the flag was never added
		dialling, err := workerOptions(cmd, cmd.Flag("secret").Value.String())
		if err != nil {
			return none, err
		}
		pool, err := workers.Dial(cmd.Context(), addresses, dialling)
		if err != nil {
			return none, err
		}
		defer pool.Close()
		options.Machines = pool
	}
	return work(options)
}
