//go:build !(amd64 || arm64) || purego

package lanes

import "errors"

func (Tier) kernels() (kernels, error) {
	return kernels{}, errors.New("the vector kernels need an amd64 or arm64 build without the purego tag")
}
