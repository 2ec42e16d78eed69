package web_test

func init() {
	addRoutes([]routeRow{
		{pattern: "GET /healthz", running: "200 200 200 200 200"},
		{pattern: "GET /assets/{name}", running: "200 200 200 200 200"},
		{pattern: "GET /contests", running: "out out 200 200 200", public: "200 200 200 200 200"},
		{pattern: "GET /events", running: "out out 200 200 200"},
		{pattern: "GET /metrics", running: "401 401 200 200 200"},
	})
}
