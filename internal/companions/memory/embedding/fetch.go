package embedding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

const (
	hubPrefix = "hub:"
	// maxFile bounds each of a model's files, in bytes.
	maxFile  = 1 << 30
	hubLimit = 30 * time.Minute
)

var hubName = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`)

func inFolder(dir string) func(string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		file, err := os.Open(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, errors.New("no such file; name a Model2Vec folder, hub:OWNER/NAME, or an endpoint's address")
		} else if err != nil {
			return nil, err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		return readAll(file, info.Size())
	}
}

// onHub reads from Hugging Face, or from the mirror in HF_ENDPOINT. It sends no token.
func onHub(ctx context.Context, model string) func(string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if !hubName.MatchString(model) {
			return nil, errors.New("name the hub's model as in hub:minishlab/potion-base-8M")
		}
		address, err := url.JoinPath(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), model, "resolve/main", name)
		if err != nil {
			return nil, err
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		answer, err := (&http.Client{Timeout: hubLimit}).Do(request)
		if err != nil {
			return nil, err
		}
		defer answer.Body.Close()
		if answer.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("the hub answered %s; check the name, or download the model and name its folder", answer.Status)
		}
		return readAll(answer.Body, answer.ContentLength)
	}
}

// readAll refuses a file that is too large, and does so at once if its size is known.
func readAll(r io.Reader, size int64) (data []byte, err error) {
	if size <= maxFile {
		data, err = io.ReadAll(io.LimitReader(r, maxFile+1))
	}
	if max(size, int64(len(data))) > maxFile {
		return nil, fmt.Errorf("over the limit of %d bytes", maxFile)
	}
	return data, err
}
