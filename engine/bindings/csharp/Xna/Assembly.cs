using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Playlog.Tests")]
