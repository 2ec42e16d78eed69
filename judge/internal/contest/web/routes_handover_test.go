package web_test

func init() {
	addRoutes([]routeRow{
		{pattern: "GET /jury/handover", running: "out out 403 403 400"},
		{pattern: "POST /jury/handover", running: "out out 403 403 400"},
	})
}
