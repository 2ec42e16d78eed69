package web_test

func init() {
	addRoutes([]routeRow{
		{pattern: "GET /jury/results", running: "out out 403 403 200"},
		{pattern: "GET /jury/results.csv", running: "out out 403 403 200"},
		{pattern: "GET /jury/results.xlsx", running: "out out 403 403 200"},
	})
}
