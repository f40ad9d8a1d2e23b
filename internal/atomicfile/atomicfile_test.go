package atomicfile_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/internal/atomicfile"
)

func TestReplaceAFileThatIsBeingRead(t *testing.T) {
	target := filepath.Join(t.TempDir(), "checkpoint")
	require.NoError(t, os.WriteFile(target, []byte("old"), 0o600))
	reader, err := os.Open(target)
	require.NoError(t, err)
	time.AfterFunc(50*time.Millisecond, func() { reader.Close() })

	file, err := atomicfile.Create(target, 0o600)
	require.NoError(t, err)
	_, err = file.WriteString("new")
	require.NoError(t, err)
	text, _ := os.ReadFile(target)
	require.Equal(t, "old", string(text))

	require.NoError(t, atomicfile.Replace(target, file, true))
	text, _ = os.ReadFile(target)
	require.Equal(t, "new", string(text))
	require.NoFileExists(t, file.Name())
}
