package vendoring

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
)

// addBlob takes a download: an archive, or else a single file of that name.
func (c *collection) addBlob(name string, data []byte) error {
	isGzip := bytes.HasPrefix(data, []byte{0x1f, 0x8b})
	isZip := bytes.HasPrefix(data, []byte("PK\x03\x04"))
	const tarMagicAt = 257
	isTar := len(data) > tarMagicAt && bytes.HasPrefix(data[tarMagicAt:], []byte("ustar"))
	switch {
	case isGzip:
		plain, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return err
		}
		return c.addTar(plain)
	case isZip:
		return c.addZip(data)
	case isTar:
		return c.addTar(bytes.NewReader(data))
	}
	return c.add(name, int64(len(data)), func() (io.Reader, error) { return bytes.NewReader(data), nil })
}

func (c *collection) addTar(stream io.Reader) error {
	archive := tar.NewReader(stream)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		open := func() (io.Reader, error) {
			if header.Typeflag == tar.TypeLink {
				return nil, fmt.Errorf("%s is a link", header.Name)
			}
			return archive, nil
		}
		if err := c.addEntry(header.Name, header.FileInfo().Mode(), header.Size, open); err != nil {
			return err
		}
	}
}

func (c *collection) addZip(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, file := range archive.File {
		open := func() (io.Reader, error) { return file.Open() }
		if err := c.addEntry(file.Name, file.Mode(), file.FileInfo().Size(), open); err != nil {
			return err
		}
	}
	return nil
}

func (c *collection) addEntry(name string, mode fs.FileMode, size int64, open func() (io.Reader, error)) error {
	if mode.IsDir() {
		_, err := c.count(path.Clean(name), 0)
		return err
	}
	if !mode.IsRegular() {
		open = func() (io.Reader, error) { return nil, fmt.Errorf("%s is not a regular file", name) }
	}
	return c.add(name, size, open)
}
