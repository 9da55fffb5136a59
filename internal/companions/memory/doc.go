// Package memory keeps documents and conversations line for line, and answers with sources or abstains.
//
// [Add] and [Forget] change a folder, and [Open] reads it as it then is. [Memory.Find] ranks lines by
// words and meaning. [Memory.Ask] shows the best to a player, and has package gate check the reply.
//
// A folder is a catalog and the files that it names: segments, each with some sources and their
// index, and a copy of any static matrix. A change writes new files and then replaces the catalog,
// so a reader or a kill finds all of the change or none.
package memory
