package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/companions/memory"
	"github.com/frugal/frugal/internal/companions/memory/embedding"
	"github.com/frugal/frugal/internal/companions/memory/lexis"
	"github.com/frugal/frugal/internal/text/terminal"
)

func newMemoryCommand() *cobra.Command {
	return newGroup("memory", "Keep documents and conversations, and ask them for answers with sources",
		newMemoryAddCommand(), newMemoryFindCommand(), newMemoryAskCommand(), newMemoryContextCommand(), newMemoryListCommand(), newMemoryForgetCommand())
}

const (
	memoryFolder = "a memory's folder"
	noEmbeddings = "none"
)

// encoderFlags choose where vectors come from.
type encoderFlags struct {
	cmd     *cobra.Command
	source  string
	options transport.Options
}

func addEncoderFlags(cmd *cobra.Command, usage string) *encoderFlags {
	f := &encoderFlags{cmd: cmd, options: transport.Options{Retries: 3, InFlight: defaultInFlight}}
	cmd.Flags().StringVar(&f.source, "embeddings", "", usage)
	cmd.Flags().StringVar(&f.options.Model, "embeddings-model", "", "the `name` of an embeddings endpoint's model")
	cmd.Flags().StringVar(&f.options.KeyVariable, "embeddings-key-variable", "", "the `name` of the environment variable that holds an embeddings endpoint's key")
	return f
}

// open returns nil if no encoder is named.
func (f *encoderFlags) open() (embedding.Encoder, error) {
	if !embedding.IsAddress(f.source) {
		err := refuseFlags(f.cmd, "needs an address as --embeddings", "embeddings-model", "embeddings-key-variable")
		if err != nil || f.source == "" || f.source == noEmbeddings {
			return nil, err
		}
	} else if f.options.Model == "" {
		return nil, usageError(f.cmd, errors.New("an address as --embeddings needs --embeddings-model"))
	}
	return embedding.Open(f.cmd.Context(), f.source, f.options)
}

// folderAnd requires a memory's folder, and at least so many more arguments.
func folderAnd(least int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) <= least {
			return usageError(cmd, fmt.Errorf("%s takes %s, and then %s", cmd.Name(), memoryFolder, what))
		}
		return nil
	}
}

func newMemoryAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add DIR FILE...",
		Short: "Store files line for line",
		Long: `Store files line for line, and make the folder if need be.

A file that is stored already is replaced. A FILE of - is standard input, and needs --name.
All the files are stored or none. With --embeddings the lines can be found by their
meaning too: a static matrix is copied into the folder, and need not be named again.`,
		Example: `  frugal memory add notes minutes/*.txt --embeddings hub:minishlab/potion-base-8M
  echo 'Ana: The launch is now on 12 May.' | frugal memory add notes - --name chat --append`,
		Args: folderAnd(0, "files"),
	}
	var options memory.AddOptions
	encoder, asJSON := addEncoderFlags(cmd, "a Model2Vec `folder`, hub:OWNER/NAME, an endpoint's base address, or none (default the memory's own)"), addJSONFlag(cmd)
	name := cmd.Flags().String("name", "", "the `name` to store one file under (default its path)")
	when := cmd.Flags().String("time", "", "the `time` of new lines with no stamp, such as 2025-03-01 or 2025-03-01T09:30 (default now)")
	cmd.Flags().BoolVar(&options.Append, "append", false, "put the lines after those stored under the name, and not in their place")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		dir, files := args[0], args[1:]
		var dated bool
		switch options.Time, dated = lexis.Time(*when); {
		case len(files) == 0 && encoder.source == "":
			return folderAnd(1, "files")(cmd, args)
		case *name != "" && len(files) != 1:
			return usageError(cmd, errors.New("--name goes with one file"))
		case *when != "" && (!dated || lexis.Split(*when).Body != ""):
			return usageError(cmd, errors.New("--time takes a date such as 2025-03-01, or a time such as 2025-03-01T09:30"))
		}
		inputs := make([]memory.Input, len(files))
		for i, file := range files {
			if inputs[i], err = readInput(cmd, file, *name); err != nil {
				return err
			}
		}
		if options.Encoder, err = encoder.open(); err != nil {
			return err
		}
		options.WordsAlone = encoder.source == noEmbeddings
		contents, err := memory.Add(cmd.Context(), dir, inputs, options)
		if err != nil {
			return err
		}
		return printContents(cmd, dir, contents, *asJSON)
	}
	return cmd
}

func readInput(cmd *cobra.Command, file, name string) (memory.Input, error) {
	switch {
	case file != "-":
		return memory.ReadFile(file, name)
	case name == "":
		return memory.Input{}, usageError(cmd, errors.New("standard input needs a --name"))
	}
	return memory.Read(cmd.InOrStdin(), name)
}

func newMemoryForgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "forget DIR SOURCE...",
		Short:   "Remove sources, with their text, from a memory",
		Example: `  frugal memory forget notes minutes/march.txt`,
		Args:    folderAnd(1, "the names of sources"),
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		contents, err := memory.Forget(cmd.Context(), args[0], args[1:])
		if err != nil {
			return err
		}
		return printContents(cmd, args[0], contents, *asJSON)
	}
	return cmd
}

func newMemoryListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list DIR",
		Short:   "List a memory's sources",
		Example: `  frugal memory list notes`,
		Args:    arguments(memoryFolder),
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		contents, err := memory.List(args[0])
		if err == nil && !*asJSON {
			var rows [][]string
			for _, s := range contents.Sources {
				rows = append(rows, []string{terminal.Printable(s.Name), strconv.Itoa(s.Lines), time.UnixMicro(s.Added).UTC().Format(time.RFC3339)})
			}
			err = printTable(cmd, []string{"Source", "Lines", "Added"}, rows)
		}
		if err != nil {
			return err
		}
		return printContents(cmd, args[0], contents, *asJSON)
	}
	return cmd
}

func printContents(cmd *cobra.Command, dir string, contents memory.Contents, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, contents)
	}
	lines, found := 0, "words alone: --embeddings adds meaning"
	for _, source := range contents.Sources {
		lines += source.Lines
	}
	if contents.Embeddings != "" {
		found = "words, and by meaning with " + contents.Embeddings
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s holds %s from %s, found by %s\n", dir, counted(lines, "line"), counted(len(contents.Sources), "source"), found)
	return err
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
