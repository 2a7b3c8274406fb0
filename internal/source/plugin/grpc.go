package plugin

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// timeLimit bounds the whole exchange. The real plugin needs about a second.
var timeLimit = 20 * time.Second

// askForSchema starts a provider, which prints its port, and asks it over gRPC.
func askForSchema(program string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	command := exec.CommandContext(ctx, program)
	command.Dir = filepath.Dir(program)
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	defer func() {
		cancel()
		_ = command.Wait() // it has just been killed
	}()
	// A child of the plugin may keep the pipe open past the limit.
	context.AfterFunc(ctx, func() { _ = output.Close() })
	schema, err := getSchema(ctx, output)
	if err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("no answer within the limit of %s", timeLimit)
	}
	return schema, err
}

func getSchema(ctx context.Context, output io.Reader) ([]byte, error) {
	line, _ := bufio.NewReader(io.LimitReader(output, 100)).ReadString('\n')
	port := strings.TrimSpace(line)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("it printed %q instead of its port", port)
	}
	connection, err := grpc.NewClient("passthrough:///"+net.JoinHostPort("127.0.0.1", port),
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy(),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxSchemaSize)))
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	response, err := pulumirpc.NewResourceProviderClient(connection).GetSchema(ctx, &pulumirpc.GetSchemaRequest{})
	return []byte(response.GetSchema()), err
}
