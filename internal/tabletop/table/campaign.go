package table

type Campaign[S, P any] struct{}

type campaignContents interface{}

type Memory struct{}

func (m Memory) seenBy(Seat) Memory { return m }

type LogSearcher interface{}

var campaignCommands []Command[*step]
