module github.com/rollbook/rollbook

go 1.26.8
