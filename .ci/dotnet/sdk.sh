# shellcheck shell=bash
# How the .NET SDK is run: quietly, with no network, and leaving no process behind.

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false

# sdk COMMAND PROJECT [ARGUMENT...]
sdk() {
    command dotnet "$@" --configuration Release --verbosity quiet --disable-build-servers -maxCpuCount:1
}
