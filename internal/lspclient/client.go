// Package lspclient drives a language server as an editor does. The tests and the benchmarks use it.
package lspclient

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"time"
)

// Patience is how long an answer may take before it counts as missing.
const Patience = 60 * time.Second

// Message is a request, a notification or a response.
type Message struct {
	ID     any
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *Error
}

// Error is a response that is a refusal.
type Error struct {
	Code    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s (%d)", e.Message, e.Code) }

// Object is a JSON object to send.
type Object = map[string]any

// Client is one connection. It is not safe for concurrent use.
type Client struct {
	// Answer, if set, gives the results of the server's own requests. Otherwise they are null.
	Answer func(Message) any
	// Watch, if set, sees every message.
	Watch func(Message)

	out    io.Writer
	inbox  chan Message
	lastID int
}

// New starts reading a server's output.
func New(in io.Reader, out io.Writer) *Client {
	c := &Client{out: out, inbox: make(chan Message, 1<<14)}
	go c.receive(textproto.NewReader(bufio.NewReader(in)))
	return c
}

// receive ends at the first thing that is no message.
func (c *Client) receive(reader *textproto.Reader) {
	defer close(c.inbox)
	for {
		message, err := readMessage(reader)
		if err != nil {
			return
		}
		c.inbox <- message
	}
}

func readMessage(reader *textproto.Reader) (message Message, err error) {
	header, err := reader.ReadMIMEHeader()
	if err != nil {
		return message, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil {
		return message, err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(reader.R, body); err != nil {
		return message, err
	}
	err = json.Unmarshal(body, &message)
	return message, err
}

// SendBody frames any text as a message.
func (c *Client) SendBody(body string) error {
	_, err := fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

// Send sends a message with any members.
func (c *Client) Send(message Object) error {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return c.SendBody(string(body))
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) error {
	return c.Send(Object{"method": method, "params": params})
}

// Call sends a request and decodes its result, unless that is nil.
func (c *Client) Call(method string, params, result any) error {
	c.lastID++
	if err := c.Send(Object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	reply, err := c.Await(func(m Message) bool { return m.Method == "" && m.ID == float64(c.lastID) })
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", method, err)
	case reply.Error != nil:
		return reply.Error
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Result, result)
}

// Await reads messages until one is wanted, and answers the server's requests on the way.
func (c *Client) Await(wanted func(Message) bool) (Message, error) {
	deadline := time.After(Patience)
	for {
		select {
		case <-deadline:
			return Message{}, errors.New("the awaited message did not come")
		case message, open := <-c.inbox:
			if !open {
				return Message{}, io.EOF
			}
			if err := c.handle(message); err != nil || wanted(message) {
				return message, err
			}
		}
	}
}

func (c *Client) handle(message Message) error {
	if c.Watch != nil {
		c.Watch(message)
	}
	if message.Method == "" || message.ID == nil {
		return nil
	}
	var result any
	if c.Answer != nil {
		result = c.Answer(message)
	}
	return c.Send(Object{"id": message.ID, "result": result})
}
